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
@template.fields(page.header())
</header>
<main>
@template.parts(page.above())
@for(Page.Figure figure : page.figures())
@template.figure(figure)
@endfor
@if(!page.incidents().items().isEmpty())
<section id="findings">
<h2>${page.incidents().title()}</h2>
@for(Page.Item incident : page.incidents().items())
<details class="finding" open="${incident.open()}">
<summary><span class="verdict ${incident.verdict()}">${incident.verdict()}</span> <a href="${incident.view()}"><b>${incident.subject()}</b> ${incident.summary()}</a></summary>
@template.fields(incident.fields())
</details>
@endfor
</section>
@endif
@if(!page.model().isEmpty())
@template.chart(page.model())
@endif
@template.parts(page.below())
</main>
@if(!page.model().isEmpty())
<script type="module">$unsafe{script}</script>
@endif
</body>
</html>
