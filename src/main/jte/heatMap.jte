@import io.holdfast.report.html.Page
@param Page.Grids map
<p class="hint">Each cell is the worst verdict of the rules that could be decided. Failed runs come first, in the order of their causes.<span class="usage"> Click a cell for its findings, or move with the arrow keys and press Enter.</span></p>
<div class="legend">
<span><i class="fail"></i>fail</span>
<span><i class="warn"></i>warn</span>
<span><i class="excepted"></i>excepted</span>
<span><i class="pass"></i>pass</span>
<span><i class="assumed"></i>pass, partly assumed</span>
<span><i class="unknown"></i>unknown</span>
<span><i class="skipped"></i>all rules skipped</span>
<span><i class="damaged"></i>run not read whole</span>
<span><i class="unseen"></i>not in the run</span>
</div>
@for(Page.Grid grid : map.grids())
<details class="grid" open="${grid.columns().get(0).run() == 1}">
<summary>${grid.caption()}</summary>
<div class="wide">
<table role="grid" aria-label="${grid.caption()}">
<thead>
<tr><th scope="col">run</th>@for(Page.Column column : grid.columns())<th scope="col"><a href="#run-${column.run()}" tabindex="-1">${column.name()}</a></th>@endfor</tr>
</thead>
<tbody>
<tr><th scope="row">the whole run</th>@for(Page.Column column : grid.columns())<td class="${column.cssClass()}"></td>@endfor</tr>
@for(Page.GridRow row : grid.rows())
<tr data-subject="${row.subject()}"><th scope="row">${row.name()}</th>@for(Page.GridCell cell : row.cells())<td class="${cell.cssClass()}" data-text="${cell.description()}"></td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
</details>
@endfor
<ul id="cell-texts" hidden>
@for(String description : map.descriptions())
<li>${description}</li>
@endfor
</ul>
