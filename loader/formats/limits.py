"""What Genus refuses to read. docs/formats.md states the same figures."""

MIB = 1 << 20

ENTRY_CHARACTERS = 100_000  # a table's cell, a definition, a corpus's run of text without a space
RECORD_BYTES = 32 * MIB  # a JSON line, an XML entry or page, a dictd article, a tagged sentence
WHOLE_FILE_BYTES = 512 * MIB  # a file that is held in memory: a table, a workbook, RDF, dictd
NESTING = 256  # XML elements and JSON values; libxml2's own limit
EXPANSION = 200  # unpacked bytes for each compressed one; prose gives 3 to 6, verbose XML about 40
FREE_EXPANSION_BYTES = 32 * MIB  # any file may unpack to this much
