package internal_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers lists the folders from the top down. A package imports only its own folder and those on later lines.
var layers = [][]string{
	{"demo"},
	{"server"},
	{"api", "portal"},
	{"digest", "notice", "status", "checklist"},
	{"report", "matching"},
	{"schedule", "importer", "confirm"},
	{"compare"},
	{"monitor"},
	{"alert"},
	{"finding"},
	{"hotel"},
	{"exchange"},
	{"account"},
	{"source", "sheet", "mail"},
	{"egress"},
	{"parity"},
	{"store"},
	{"base"},
}

// sourceFile is what the tests need of one file of the product's code.
type sourceFile struct {
	path    string
	imports []string // of the project's own packages, below internal/
	strings []string
}

func (f sourceFile) pkg() string { return path.Dir(f.path) }

func topFolder(pkg string) string {
	folder, _, _ := strings.Cut(pkg, "/")
	return folder
}

// sourceFiles leaves out tests, and the packages that only help them.
func sourceFiles(t *testing.T) (files []sourceFile) {
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (strings.HasSuffix(name, "test") || entry.Name() == "testdata"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name == "doc.go":
			return nil
		}

		file, err := parseSource(name)
		files = append(files, file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func parseSource(name string) (sourceFile, error) {
	tree, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
	if err != nil {
		return sourceFile{}, err
	}

	file := sourceFile{path: filepath.ToSlash(name)}
	for node := range ast.Preorder(tree) {
		switch node := node.(type) {
		case *ast.ImportSpec:
			if _, pkg, own := strings.Cut(strings.Trim(node.Path.Value, `"`), "stayparity/internal/"); own {
				file.imports = append(file.imports, pkg)
			}
		case *ast.BasicLit:
			file.strings = append(file.strings, node.Value)
		}
	}
	return file, nil
}

func TestNoImportRunsBackUpTheLayers(t *testing.T) {
	layerOf := func(pkg string) int {
		layer := slices.IndexFunc(layers, func(folders []string) bool {
			return slices.Contains(folders, topFolder(pkg))
		})
		if layer < 0 {
			t.Fatalf("%s is in no layer", pkg)
		}
		return layer
	}

	for _, file := range sourceFiles(t) {
		for _, imported := range file.imports {
			if topFolder(imported) != topFolder(file.pkg()) && layerOf(imported) <= layerOf(file.pkg()) {
				t.Errorf("%s imports %s, which is not below it", file.path, imported)
			}
		}
	}
}

var (
	writesTable = regexp.MustCompile(`(?:INSERT INTO|UPDATE|DELETE FROM)\s+([a-z_]+)`)
	readsTable  = regexp.MustCompile(`(?:FROM|JOIN)\s+([a-z_]+)`)
)

func (f sourceFile) tables(statement *regexp.Regexp) (tables []string) {
	for _, match := range statement.FindAllStringSubmatch(strings.Join(f.strings, "\n"), -1) {
		tables = append(tables, match[1])
	}
	slices.Sort(tables)
	return slices.Compact(tables)
}

// The store is exempt: a Scope reads the hotels' ids, and the installation's one row is its own.
func TestEachTableHasOneOwnerAndOnlyReportsReadAcrossOwners(t *testing.T) {
	files := slices.DeleteFunc(sourceFiles(t), func(file sourceFile) bool { return topFolder(file.pkg()) == "store" })

	owners := map[string]string{}
	for _, file := range files {
		for _, table := range file.tables(writesTable) {
			if owner, owned := owners[table]; owned && owner != file.pkg() {
				t.Errorf("%s writes the table %s, as %s does", file.path, table, owner)
			}
			owners[table] = file.pkg()
		}
	}
	if owners["findings"] != "finding" {
		t.Fatalf("the search for SQL has gone wrong, and found %v", owners)
	}

	for _, file := range files {
		for _, table := range file.tables(readsTable) {
			if owner, owned := owners[table]; owned && owner != file.pkg() && topFolder(file.pkg()) != "report" {
				t.Errorf("%s reads the table %s, which is %s's", file.path, table, owner)
			}
		}
	}
}
