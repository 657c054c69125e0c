@import io.holdfast.report.html.Page
@import java.util.Locale
@param Page page
@param String policy
@param String styles
@param String script
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>holdfast: ${page.status()} ${page.headline()}</title>
<%-- The styles and the script are the project's own files. Nothing else is written unescaped. --%>
<style>$unsafe{styles}</style>
</head>
<body>
<header>
<h1><span class="verdict ${page.status().toLowerCase(Locale.ROOT)}">${page.status()}</span> ${page.headline()}</h1>
@if(!page.notices().lines().isEmpty())
<div id="notices" role="note">
<b>${page.notices().title()}</b>
<ul>
@for(String line : page.notices().lines())
<li>${line}</li>
@endfor
</ul>
</div>
@endif
@if(!page.answer().isEmpty())
<div id="answer">
@template.fields(page.answer())
</div>
@endif
@template.fields(page.header())
@if(page.blocks().size() > 1)
<nav aria-label="Sections">
@for(int i = 0; i < page.blocks().size(); i++)
@if(page.blocks().get(i).isLandmark())
<a href="#section-${i}">${page.blocks().get(i).title()}</a>
@endif
@endfor
</nav>
@endif
</header>
<main>
@for(int i = 0; i < page.blocks().size(); i++)
<section id="section-${i}">
@template.block(page.blocks().get(i))
</section>
@endfor
</main>
<script type="module">$unsafe{script}</script>
</body>
</html>
