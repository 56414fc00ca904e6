package site

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"slices"
	"time"
)

// ArchiveName is the file to which ./build.sh writes the Archive.
const ArchiveName = "whywait-site.tar.gz"

// Archive is the files as a gzipped tar, within a folder called whywait. They bear the time of the
// build, because that is how a web server tells browsers that a page has changed.
func (f Files) Archive(built time.Time) ([]byte, error) {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := tar.Header{Name: "whywait/" + name, Size: int64(len(f[name])), Mode: 0o644, ModTime: built.Truncate(time.Second)}
		if err := archive.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipped.Close())
	return out.Bytes(), err
}
