@import io.holdfast.report.html.Page
@param Page.Chain chain
<ol class="chain">
@for(Page.Step step : chain.steps())
<li>
@for(Page.ChainItem item : step.items())
<a class="${item.cssClass()}" href="${item.view().isEmpty() ? null : item.view()}"><b>${item.name()}</b> ${item.state()}</a>
@endfor
@if(step.more() > 0)
<small>and ${step.more()} more</small>
@endif
</li>
@endfor
</ol>
@template.fields(chain.fields())
