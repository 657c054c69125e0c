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
<dt>${field.label()}</dt><dd>@if(field.isLink())<a href="${field.text()}" rel="noreferrer">${field.text()}</a>@elseif(field.isCommand())<code>${field.text()}</code>@else${field.text()}@endif</dd>
@endfor
</dl>
@endif
