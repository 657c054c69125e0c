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
<title>holdfast: ${page.word()} ${page.headline()}</title>
<%-- The styles and the script are the project's own files, and all that is written unescaped. --%>
<style>$unsafe{styles}</style>
</head>
<body>
<header>
<h1><span class="verdict ${page.word().toLowerCase(Locale.ROOT)}">${page.word()}</span> ${page.headline()}</h1>
@template.fields(page.head())
</header>
<main>
@template.parts(page.above())
@for(Page.Figure figure : page.figures())
@template.figure(figure)
@endfor
@if(!page.findings().isEmpty())
<section id="findings">
<h2>${page.findingsTitle()}</h2>
@for(Page.Item finding : page.findings())
<details class="finding" open="${finding.open()}">
<summary><span class="verdict ${finding.verdict()}">${finding.verdict()}</span> <a href="${finding.view()}"><b>${finding.subject()}</b> ${finding.summary()}</a></summary>
@template.fields(finding.fields())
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
