@import io.holdfast.report.html.Page
@param Page.Run run
<details class="run" id="run-${run.number()}">
<summary><span class="verdict ${run.verdict()}">${run.verdict()}</span> ${run.name()}@if(!run.link().isEmpty()) <a href="${run.link()}" rel="noreferrer">Open in Prow</a>@endif</summary>
@template.fields(run.fields())
@template.findings(run.findings())
@if(run.fields().isEmpty() && run.findings().isEmpty())
<p class="hint">No findings.</p>
@endif
</details>
