// Removes the types that no ontology in use lists, unless another language's chains still pass through them.
MATCH (type:Genus:SemanticType)
WHERE NOT type.id IN $ids
  AND (type.ontology = $ontology OR NOT EXISTS { (:Genus:Taxonomy {ontology: type.ontology}) })
  AND NOT EXISTS { (type)<-[:IS_A*0..]-(:SemanticType)<-[:IS_A|ANCHORS]-(:Genus:Sense) }
WITH collect(type) AS unused
FOREACH (type IN unused | DETACH DELETE type)
