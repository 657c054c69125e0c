@import io.holdfast.report.html.Page
@import java.util.List
@param Page.Part part
<details class="part" open="${!part.collapsed()}">
<summary><h2>${part.title()}</h2></summary>
@template.fields(part.fields())
@if(!part.table().isEmpty())
<div class="wide" tabindex="0">
<table>
<thead><tr>@for(String heading : part.table().get(0))<th scope="col">${heading}</th>@endfor</tr></thead>
<tbody>
@for(List<String> row : part.table().subList(1, part.table().size()))
<tr>@for(String cell : row)<td>${cell}</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
@endif
</details>
