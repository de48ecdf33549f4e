// Waits for any other writer. The lock lasts until this transaction ends or its connection dies.
MATCH (lock:Genus {id: 'lock'})
SET lock.taken = true
