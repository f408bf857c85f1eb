CREATE (:Chartgraph {lock: true})
