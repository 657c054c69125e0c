@import io.holdfast.report.html.Page
@param Page.Block block
@if(block instanceof Page.Part part)
@template.part(part)
@else
<h2>${block.title()}</h2>
@endif
@if(block instanceof Page.Findings findings)
<div id="findings">
@template.findings(findings.items())
</div>
@elseif(block instanceof Page.Chain chain)
@template.chain(chain)
@elseif(block instanceof Page.Timeline timeline)
@template.chart(timeline.model())
@elseif(block instanceof Page.Figure figure)
@template.figure(figure)
@elseif(block instanceof Page.Runs runs)
@template.runs(runs.groups())
@elseif(block instanceof Page.Grids grids)
@template.heatMap(grids)
@endif
