@import io.holdfast.report.html.Page
@import java.util.List
@param List<Page.RunGroup> groups
@for(Page.RunGroup group : groups)
<details class="group" open="${group.open()}">
<summary><span class="count">${group.count()}</span> <b>${group.title()}</b></summary>
@template.fields(group.fields())
@for(Page.Run run : group.runs())
<details class="run" id="run-${run.number()}">
<summary><span class="verdict ${run.verdict()}">${run.verdict()}</span> ${run.name()}@if(!run.link().isEmpty()) <a href="${run.link()}" rel="noreferrer">Open in Prow</a>@endif</summary>
@template.fields(run.fields())
@template.findings(run.findings())
@if(run.fields().isEmpty() && run.findings().isEmpty())
<p class="hint">No findings.</p>
@endif
</details>
@endfor
</details>
@endfor
