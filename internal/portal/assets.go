package portal

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
)

//go:embed assets
var assetFiles embed.FS

// asset is all source files of one kind, joined in order of name.
type asset struct {
	name        string // holds a hash of the content, so a browser may keep it for good
	plain, gzip []byte
}

var assets = sync.OnceValue(func() map[string]asset {
	byKind := map[string]asset{}
	for _, kind := range []string{".css", ".js", ".svg"} {
		var joined []byte
		names, _ := fs.Glob(assetFiles, "assets/*"+kind) // embedded files are always there
		for _, name := range names {
			content, _ := assetFiles.ReadFile(name)
			joined = append(joined, content...)
		}
		byKind[kind] = asset{fmt.Sprintf("portal-%.6x%s", sha256.Sum256(joined), kind), joined, compress(joined)}
	}
	return byKind
})

func assetPath(kind string) string { return "/assets/" + assets()[kind].name }

func serveAsset(w http.ResponseWriter, r *http.Request) {
	kind := filepath.Ext(r.PathValue("name"))
	found, known := assets()[kind]
	if !known {
		http.NotFound(w, r)
		return
	}
	// During an upgrade, another node's page may ask for another version; that answer must not be kept.
	if found.name == r.PathValue("name") {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(kind))
	body := found.plain
	if useGzip(w, r) {
		body = found.gzip
	}
	_, _ = w.Write(body) // the browser has gone
}

// useGzip says that the reply is compressed, if the browser takes that.
func useGzip(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Add("Vary", "Accept-Encoding")
	accepted := strings.Contains(r.Header.Get("Accept-Encoding"), "gzip")
	if accepted {
		w.Header().Set("Content-Encoding", "gzip")
	}
	return accepted
}

var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return compressor
}}

func compress(plain []byte) []byte {
	var out bytes.Buffer
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&out)
	_, _ = compressor.Write(plain) // a buffer takes everything
	_ = compressor.Close()
	return out.Bytes()
}
