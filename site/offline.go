package site

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// serviceWorker lies at the root, as it can serve only the folder that it is in. Browsers look for
// upgrades at this address, so it must stay.
const serviceWorker = "service-worker.js"

// serviceWorker is the script that keeps these files, whose assets are in the folder, for use offline.
func (f Files) serviceWorker(folder string) ([]byte, error) {
	var pages, assets []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if asset, ok := strings.CutPrefix(name, folder); ok {
			assets = append(assets, asset)
		} else if page, ok := strings.CutSuffix(name, "index.html"); ok {
			pages = append(pages, page)
		}
	}
	build, err := json.Marshal(map[string]any{"id": f.hash(), "folder": folder, "pages": pages, "assets": assets})
	if err != nil {
		return nil, err
	}
	script, err := source.ReadFile(serviceWorker)
	return bytes.Replace(script, []byte(`"BUILD"`), []byte(strconv.Quote(string(build))), 1), err
}
