"""The stated limits of the input. They lie far above real use; docs/formats.md lists them."""

MAX_NOTE_CHARACTERS = 5_000_000
MAX_LINE_CHARACTERS = 50_000_000  # a line of JSON may hold a scanned document
MAX_ID_CHARACTERS = 1_000  # ids are indexed, and Neo4j refuses index keys past about 8 kB
MAX_COLUMNS = 5_000

# A compressed file may unpack to the larger of these two. Notes shrink to about a quarter.
MAX_UNPACKED_BYTES = 256_000_000
MAX_UNPACKED_RATIO = 100

NOTE_TOO_LONG = (
    f"the text is longer than the limit of {MAX_NOTE_CHARACTERS:,} characters. "
    "Split it into its notes."
)
