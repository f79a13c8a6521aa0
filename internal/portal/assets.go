package portal

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"sync"
)

//go:embed assets
var assetFiles embed.FS

// asset is all source files with one extension, joined: first those of the frame, then those of the pages.
type asset struct {
	name    string // holds a hash of the content, so a browser may keep it for good
	plain   []byte
	gzipped []byte
}

// assets holds the one stylesheet, the one script and the logo, by their extension.
var assets = sync.OnceValue(func() map[string]asset {
	return map[string]asset{
		".css": joinAssets(".css"),
		".js":  joinAssets(".js"),
		".svg": joinAssets(".svg"),
	}
})

func joinAssets(extension string) asset {
	// Neither call can fail on embedded files.
	var joined []byte
	names, _ := fs.Glob(assetFiles, "assets/*/*"+extension)
	for _, name := range names {
		content, _ := assetFiles.ReadFile(name)
		joined = append(joined, content...)
	}

	return asset{
		name:    fmt.Sprintf("portal-%.6x%s", sha256.Sum256(joined), extension),
		plain:   joined,
		gzipped: compress(joined),
	}
}

func assetPath(extension string) string { return "/assets/" + assets()[extension].name }

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	found, known := assets()[path.Ext(name)]
	if !known {
		http.NotFound(w, r)
		return
	}

	// During an upgrade, another node's page may ask for another version; that answer must not be kept.
	if found.name == name {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))

	body := found.plain
	if useGzip(w, r) {
		body = found.gzipped
	}
	_, _ = w.Write(body) // it fails only if the browser has gone
}
