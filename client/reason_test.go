package client

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"testing"

	"github.com/gridtrace/gridtrace/internal/fault"
	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

func TestReasonOf(t *testing.T) {
	tests := []struct {
		name string
		err  error
		want Reason
	}{
		{name: "the service's", err: errBusy, want: ReasonBusy},
		{name: "wrapped", err: fmt.Errorf("level 3: %w", fault.TooManyBytes(1)), want: ReasonSizeLimit},
		{name: "another", err: errors.New("no route")},
		{name: "nil"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := ReasonOf(tt.err); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

// values returns the constants and variables that a Go file declares.
func values(t *testing.T, path string) map[string]*ast.ValueSpec {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	gridtest.Must(t, err)
	specs := map[string]*ast.ValueSpec{}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			specs[spec.Names[0].Name] = spec
		}
	}
	return specs
}

func TestEveryReasonIsExported(t *testing.T) {
	exported, reasons := values(t, "reason.go"), 0
	for name, spec := range values(t, "../internal/fault/fault.go") {
		if fmt.Sprint(spec.Type) != "Reason" {
			continue
		}
		reasons++
		if exported["Reason"+name] == nil {
			t.Errorf("fault.%s has no constant here", name)
		}
	}
	if reasons != len(exported) {
		t.Errorf("found %d reasons for %d constants", reasons, len(exported))
	}
}
