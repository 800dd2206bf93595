package grid

// Packed is a grid of small numbers that stand for symbols. A puzzle takes it in
// place of rows of text, and does not keep it.
type Packed struct {
	Height, Width int
	Symbols       string // value v stands for Symbols[v]
	Bits          int    // of a value: 1, 2, 4 or 8; 0 means 8
	// Cells holds the rows, top first. Each is padded to whole bytes and has its
	// first cell in the highest bits. The padding is ignored.
	Cells []byte
}
