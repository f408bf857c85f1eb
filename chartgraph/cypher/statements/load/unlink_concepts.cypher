MATCH (:Concept)-[link:IS_A]->(:Concept) DELETE link
