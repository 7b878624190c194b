// The HTML preview is a document of its own, with a content policy of its own.
document.querySelector('#html-preview')?.submit();
