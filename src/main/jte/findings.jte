@import io.holdfast.report.html.Page
@import java.util.List
@param List<Page.Finding> findings
@for(Page.Finding finding : findings)
<details class="finding" open="${finding.open()}">
<summary><span class="verdict ${finding.verdict()}">${finding.verdict()}</span> <a href="${finding.view().isEmpty() ? null : finding.view()}"><b>${finding.subject()}</b> ${finding.summary()}</a></summary>
@template.fields(finding.fields())
</details>
@endfor
