"""What Genus refuses to read. docs/formats.md states the same figures."""

MIB = 1 << 20

ENTRY_CHARACTERS = 100_000  # a table's cell, a definition, a corpus's run of text without a space
RECORD_BYTES = 16 * MIB  # a line of any format but plain text, an XML entry or page, a dictd article
WHOLE_FILE_BYTES = 256 * MIB  # a file that is held in memory: a table, a workbook, RDF, dictd
TABLE_LINES = 10_000_000
SHEET_CELLS = 20_000_000
XML_NESTING = 256  # libxml2's own limit
JSON_NESTING = 1024  # orjson's own limit
EXPANSION = 200  # unpacked bytes for each compressed one; prose gives 3 to 6, verbose XML about 40
FREE_EXPANSION_BYTES = 32 * MIB  # any file may unpack to this much
