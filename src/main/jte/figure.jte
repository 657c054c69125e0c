@import io.holdfast.report.html.Page
@param Page.Figure figure
<section>
<h2>${figure.title()}</h2>
<p class="hint">${figure.caption()}</p>
<div class="wide" tabindex="0">
<svg role="img" aria-label="${figure.title()}" width="${figure.width()}" height="${figure.height()}">
<pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse"><path d="M0 6L6 0"></path></pattern>
@for(Page.Box box : figure.boxes())
<rect class="${box.cssClass()}" x="${box.x()}" y="${box.y()}" width="${box.width()}" height="${box.height()}">@if(!box.tooltip().isEmpty())<title>${box.tooltip()}</title>@endif</rect>
@endfor
@for(Page.Label label : figure.labels())
<text class="${label.cssClass()}" transform="translate(${label.x()} ${label.y()}) rotate(${label.degrees()})">${label.text()}</text>
@endfor
</svg>
</div>
</section>
