@param String name
<i class="bi bi-${name}" aria-hidden="true"></i>
