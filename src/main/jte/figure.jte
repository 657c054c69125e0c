@import io.holdfast.report.html.Page
@param Page.Figure figure
<p class="hint">${figure.caption()}</p>
<div class="wide" tabindex="0">
<svg role="img" aria-label="${figure.title()}" width="${figure.width()}" height="${figure.height()}" viewBox="0 0 ${figure.width()} ${figure.height()}">
@for(Page.Box box : figure.boxes())
<rect class="${box.cssClass()}" x="${box.x()}" y="${box.y()}" width="${box.width()}" height="${box.height()}">@if(!box.tooltip().isEmpty())<title>${box.tooltip()}</title>@endif</rect>
@endfor
@for(Page.Label label : figure.labels())
<text class="${label.cssClass()}" x="${label.x()}" y="${label.y()}">${label.text()}</text>
@endfor
</svg>
</div>
