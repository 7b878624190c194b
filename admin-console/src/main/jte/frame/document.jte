@import org.jobverdict.console.frame.*
@param Shell shell
@param String title
@param gg.jte.Content head = null
@param gg.jte.Content body
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="csrf" content="${shell.csrf()}">
<title>${title} · jobverdict</title>
<link rel="icon" href="${shell.asset("icon.svg")}">
<link rel="stylesheet" href="${shell.asset("bootstrap/css/bootstrap.min.css")}">
<link rel="stylesheet" href="${shell.asset("bootstrap-icons/font/bootstrap-icons.min.css")}">
<link rel="stylesheet" href="${shell.asset("console.css")}">
<script type="module" src="${shell.asset("console.js")}"></script>
${head}
</head>
<body>
${body}
</body>
</html>
