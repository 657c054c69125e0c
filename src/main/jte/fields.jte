@import io.holdfast.report.html.Page
@import java.util.List
@param List<Page.Field> fields
@if(!fields.isEmpty() && fields.get(0).label().isEmpty())
<ul>
@for(Page.Field field : fields)
<li>${field.text()}</li>
@endfor
</ul>
@elseif(!fields.isEmpty())
<dl>
@for(Page.Field field : fields)
<dt>${field.label()}</dt><dd>${field.text()}</dd>
@endfor
</dl>
@endif
