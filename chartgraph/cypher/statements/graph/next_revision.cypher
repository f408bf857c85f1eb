MATCH (marker:Chartgraph)
SET marker.revision = marker.revision + 1
WITH marker
// Browser and Bloom can caption a node only with a property of its own.
MATCH (run:Run) SET run.notice = 'OUT OF DATE'
