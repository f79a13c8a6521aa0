package portal

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
)

// field is one labelled control. A template builds it in a pipeline:
//
//	{{template "field" $.Field "name" "Hotel name" | value .Name | required}}
type field struct {
	ID, Name, Label string
	Type            string // of the input, or "textarea"; with Options, it is a select
	Value           string
	Hint, Unit      string
	Autocomplete    string
	Accept          string
	Options         []option
	Suggestions     []string
	Required        bool
	ReadOnly        bool
	Single          bool // takes one file only
	Error           string
	posted          bool
}

// option is one choice in a select.
type option struct{ Value, Label string }

// Field starts a control. On a form that was refused, it holds what was typed and says what is wrong.
func (v *view) Field(name, label string) *field {
	v.fields++
	f := &field{ID: fmt.Sprintf("%s-%d", name, v.fields), Name: name, Label: label, Type: "text"}
	if v.refusal == nil {
		return f
	}
	f.Value, f.posted = v.r.PostForm.Get(name), v.r.PostForm.Has(name)
	if at := v.refusal.Field; at == name || strings.HasSuffix(at, "."+name) {
		f.Error, v.Refusal = sentence(v.refusal.Message), "Nothing was saved. Check “"+label+"”."
	}
	return f
}

// Ticked is whether a checkbox or a radio button is on: as it was posted, or else as it is stored.
func (v *view) Ticked(name, value string, stored bool) bool {
	if v.refusal == nil || v.r.URL.Path != v.formPath {
		return stored
	}
	return slices.Contains(v.r.PostForm[name], value)
}

// Action is a form's path. A form with checkboxes names it here, so that Ticked knows whether it was posted.
func (v *view) Action(path string) string {
	v.formPath = path
	return path
}

func setting[T any](set func(*field, T)) func(T, *field) *field {
	return func(value T, f *field) *field {
		set(f, value)
		return f
	}
}

var fieldFuncs = template.FuncMap{
	"value": setting(func(f *field, value any) {
		if !f.posted {
			f.Value = fmt.Sprint(value)
		}
	}),
	"type":         setting(func(f *field, kind string) { f.Type = kind }),
	"hint":         setting(func(f *field, hint string) { f.Hint = hint }),
	"unit":         setting(func(f *field, unit any) { f.Unit = fmt.Sprint(unit) }),
	"autocomplete": setting(func(f *field, purpose string) { f.Autocomplete = purpose }),
	"accept":       setting(func(f *field, types string) { f.Type, f.Accept = "file", types }),
	"options":      setting(func(f *field, options []option) { f.Options = append(f.Options, options...) }),
	"suggest":      setting(func(f *field, texts []string) { f.Suggestions = texts }),
	"readonly":     setting(func(f *field, on bool) { f.ReadOnly = on }),
	"required": func(f *field) *field {
		f.Required = true
		return f
	},
	"single": func(f *field) *field {
		f.Single = true
		return f
	},
	// choice adds one option; a pipeline of them makes a select.
	"choice": func(value any, label string, f *field) *field {
		f.Options = append(f.Options, option{fmt.Sprint(value), label})
		return f
	},
}
