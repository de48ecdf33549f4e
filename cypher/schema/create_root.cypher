// The node that records the graph's format, and the one that writers lock.
MERGE (graph:Genus {id: 'graph'}) ON CREATE SET graph:Graph, graph.format = $format
MERGE (lock:Genus {id: 'lock'}) ON CREATE SET lock:Lock
