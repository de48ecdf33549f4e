// Every node of Genus has an id of its own.
CREATE CONSTRAINT genus_id IF NOT EXISTS FOR (node:Genus) REQUIRE node.id IS UNIQUE
