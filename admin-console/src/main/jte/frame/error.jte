@param String text
@if(text != null)
  <p class="alert alert-danger" role="alert">@template.frame.icon("exclamation-octagon") ${text}</p>
@endif
