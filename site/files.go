package site

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// Files is a site, by each file's path from its root.
type Files map[string][]byte

// Write puts the files in a folder.
func (f Files) Write(dir string) error {
	for name, data := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o644); err != nil {
			return fmt.Errorf("writing the site: %w", err)
		}
	}
	return nil
}

// ServeHTTP serves the files as a static host would.
func (f Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	switch {
	case f[name] != nil:
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(f[name]))
	case f[name+"/index.html"] != nil:
		w.Header().Set("Location", path.Base(name)+"/") // relative, so that it holds under any prefix
		w.WriteHeader(http.StatusMovedPermanently)
	default:
		http.NotFound(w, r)
	}
}
