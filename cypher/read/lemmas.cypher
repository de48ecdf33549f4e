// The lemmas of a language whose length is in a range, for spelling suggestions. It reads only the index.
WITH 'word:' + $lang + ':' AS prefix
MATCH (word:Genus)
WHERE word.id STARTS WITH prefix AND $shortest <= size(word.id) - size(prefix) <= $longest
RETURN collect(substring(word.id, size(prefix))) AS lemmas
