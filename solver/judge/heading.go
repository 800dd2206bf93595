package judge

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridtrace/gridtrace/solver/internal/rows"
)

// A heading is one of these words, with any of the qualifiers before or after it.
var (
	outputWords = []string{"output", "answer", "输出", "輸出", "出力", "출력", "вывод", "выходныеданные", "salida", "saída", "ausgabe", "sortie"}
	inputWords  = []string{"input", "输入", "輸入", "入力", "입력", "ввод", "входныеданные", "entrada", "eingabe", "entrée"}
	qualifiers  = []string{
		"forthesampleinput", "forsampleinput", "sample", "example", "expected", "standard", "copy",
		"样例", "樣例", "示例", "范例", "範例", "例", "复制", "예제", "복사",
	}
)

// isHeading reports whether a line's letters are one of words and its qualifiers,
// as in "## Sample Output 1:". No row can be, since none has such letters.
func isHeading(line string, words []string) bool {
	const shortest, longest = 6, 200 // in bytes
	if len(line) < shortest || len(line) > longest || !strings.ContainsFunc(line, isForeignToRows) {
		return false
	}
	// Numbers before the words are still input, on a line that has been flattened.
	if first := strings.IndexFunc(line, unicode.IsLetter); first < 0 || strings.ContainsFunc(line[:first], unicode.IsDigit) {
		return false
	}
	letters := strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(rows.Fold(r))
	}, line)
	for _, qualifier := range qualifiers {
		letters = strings.ReplaceAll(letters, qualifier, "")
	}
	return slices.Contains(words, letters)
}

// isForeignToRows is true of some character of every heading, and is quick to rule
// out the rows of a million small mazes.
func isForeignToRows(r rune) bool {
	return r >= 'A' && r|0x20 != 's' && r|0x20 != 'e' && r|0x20 != 'r'
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// atOutput reports whether the sample's output starts on what is left of the
// current line: with its heading, or with the code fence that closes before that.
func (s *scanner) atOutput() bool {
	if !isFence(s.rest) {
		return isHeading(s.rest, outputWords)
	}
	ahead := *s
	ahead.takeLine()
	return ahead.more() && isHeading(ahead.rest, outputWords)
}

// TrimOutput returns a pasted sample without the output that follows it under a
// heading. It is for bare rows: the other functions pass over that output themselves.
func TrimOutput(text string) string {
	s := &scanner{text: text, feed: -1}
	for s.more() {
		s.takeLine()
		end := len(text) - len(s.text)
		if s.more() && isHeading(s.rest, outputWords) {
			if s.skipOutput() != nil {
				break
			}
			return text[:end]
		}
	}
	return text
}

// skipOutput passes over a sample's output. It refuses a further sample, which
// would otherwise go unanswered without a word.
func (s *scanner) skipOutput() error {
	for s.more() {
		if isHeading(s.takeLine(), inputWords) {
			return s.errorf("a second sample starts here; give one at a time")
		}
	}
	return nil
}
