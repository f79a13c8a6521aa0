package sheet

import (
	"path"
	"strings"
)

// BareName is a file's name without its folders and its ending.
func BareName(fileName string) string {
	name := path.Base(strings.ReplaceAll(fileName, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}
