package judge

import (
	"iter"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gridtrace/gridtrace/solver/grid"
)

func TestSplit(t *testing.T) {
	tests := []struct {
		name    string
		split   func(string, grid.Limits) iter.Seq2[Case, error]
		text    string
		want    []Case
		wantErr string
	}{
		{
			name: "rows stay unchecked", split: SplitChain, text: "title\n2 2 9\n* ?\n\n0*\n",
			want: []Case{{Line: 2, Height: 2, Width: 2, Power: 9, Rows: []string{"* ?", "0*"}}},
		},
		{
			name: "an error follows the cases before it", split: SplitMazes, text: "2\n1 2\n1 1\n",
			want:    []Case{{Line: 2, Height: 1, Width: 2, Rows: []string{"1 1"}}},
			wantErr: "text: line 3: the text ends after 1 of 2 cases",
		},
		{
			name: "the symbols decide how a flattened text is read", split: SplitMazes, text: "2 4 1 2 1 1 1 1 1 3",
			want: []Case{{Line: 1, Height: 2, Width: 4, Rows: []string{"1211", "1113"}}},
		},
		{
			name: "sources", split: SplitLight, text: "3 2 1\n3 2\n1 1\n2 3",
			want: []Case{{
				Line: 1, Height: 3, Width: 3,
				Torches: []grid.Cell{{Row: 3, Col: 2}, {Row: 1, Col: 1}}, Glowstones: []grid.Cell{{Row: 2, Col: 3}},
			}},
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var got []Case
			var gotErr string
			for c, err := range tt.split(tt.text, limits) {
				if err != nil {
					gotErr = err.Error()
					continue
				}
				got = append(got, c)
			}
			if diff := cmp.Diff(tt.want, got, cmpopts.IgnoreUnexported(Case{})); diff != "" {
				t.Errorf("cases (-want +got):\n%s", diff)
			}
			if gotErr != tt.wantErr {
				t.Errorf("got error %q, want %q", gotErr, tt.wantErr)
			}
		})
	}
}
