package mapfile

import (
	"regexp"
	"slices"
	"strconv"
)

// addFlatList takes an array that has no lists inside it. C allows that for two
// dimensions, so the rows are those that its declaration states or, failing that,
// its lines. lineStarts has the index of the first value of each later line.
func (b *builder) addFlatList(values []string, lineStarts []int, declaration string) error {
	declared := regexp.MustCompile(`\]\s*\[\s*(\w+)\s*\]\s*=\s*$`).FindStringSubmatch(declaration)
	width := 0
	if declared != nil {
		width, _ = strconv.Atoi(declared[1]) // 0 for a name
	}
	if width == 0 {
		width = commonLength(lineStarts, len(values))
	}
	switch {
	case width > 0:
		b.notef("the array has no lists inside it, and is read as rows of %d", width)
	case declared != nil:
		return b.errorInRow(0, "the array has two dimensions, but its rows cannot be told apart; put each in braces")
	case len(lineStarts) > 0:
		b.notef("the array has no lists inside it, and is read as one row")
		fallthrough
	default:
		return b.addRow(values)
	}
	for row := range slices.Chunk(values, width) {
		if err := b.addRow(row); err != nil {
			return err
		}
	}
	return nil
}

// commonLength returns the number of values on each line, if there are several
// lines and all have the same number of two or more. Otherwise it returns 0.
func commonLength(lineStarts []int, values int) int {
	if len(lineStarts) == 0 || lineStarts[0] < 2 || values != lineStarts[0]*(len(lineStarts)+1) {
		return 0
	}
	for i, start := range lineStarts {
		if start != (i+1)*lineStarts[0] {
			return 0
		}
	}
	return lineStarts[0]
}
