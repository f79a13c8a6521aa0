package portal

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strings"
	"sync"
)

// useGzip reports whether the browser takes a compressed reply, and sets the reply's headers to match.
func useGzip(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Add("Vary", "Accept-Encoding")
	if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		return false
	}

	w.Header().Set("Content-Encoding", "gzip")
	return true
}

// compressors are used again, because each holds about a megabyte.
var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return compressor
}}

func compress(plain []byte) []byte {
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)

	// Writing to a buffer cannot fail.
	var out bytes.Buffer
	compressor.Reset(&out)
	_, _ = compressor.Write(plain)
	_ = compressor.Close()
	return out.Bytes()
}
