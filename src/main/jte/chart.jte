@param String model
<noscript><p class="hint">The timeline needs scripts.</p></noscript>
<div id="timeline" hidden>
<div id="legend" class="legend"></div>
<p class="hint usage" id="keys">Click a lane for its details. Drag to pan; Ctrl and the wheel, or a double click, to zoom. In a lane: ↑ ↓ choose a lane, ← → step through its changes, Shift ← → pan, + − zoom, 0 shows the start view, Esc closes the details.</p>
<div id="top">
<div id="tools">
<label>Filter <input id="filter" type="search" placeholder="names"></label>
<label>Show <select id="show"><option value="all">all lanes</option><option value="active">lanes with activity</option><option value="marked">lanes with findings</option></select></label>
<label id="what-if" hidden>What if <select id="scenario"></select></label>
<span class="usage">
<button type="button" id="earlier" aria-label="Earlier">←</button>
<button type="button" id="later" aria-label="Later">→</button>
<button type="button" id="zoom-in" aria-label="Zoom in">+</button>
<button type="button" id="zoom-out" aria-label="Zoom out">−</button>
<button type="button" id="reset">Start view</button>
</span>
<output id="range"></output>
</div>
<div class="row" id="ruler"><canvas id="axis" class="axis" aria-hidden="true"></canvas></div>
<div id="bands"></div>
</div>
<div id="lanes" role="group" aria-label="Lanes" aria-describedby="keys"></div>
<p class="hint" id="none" hidden>No lane matches.</p>
<pre id="model" hidden>${model}</pre>
</div>
