@import io.holdfast.report.html.Page
@import java.util.List
@param List<Page.RunGroup> groups
@for(Page.RunGroup group : groups)
<details class="group" open="${group.open()}">
<summary><span class="count">${group.count()}</span> <b>${group.title()}</b></summary>
@template.fields(group.fields())
@for(Page.Run run : group.runs())
@template.run(run)
@endfor
@if(!group.more().isEmpty())
<details class="more">
<summary>and ${group.more().size()} more</summary>
@for(Page.Run run : group.more())
@template.run(run)
@endfor
</details>
@endif
</details>
@endfor
