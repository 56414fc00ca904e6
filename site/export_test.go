package site

import (
	"path"
	"strings"
)

// Upgraded is another build of the site, which has the same programs and one more asset.
func Upgraded(old Files) (Files, error) {
	programs := Files{"news.txt": []byte("upgraded")}
	for name, data := range old {
		if strings.HasSuffix(name, ".wasm.gz") || path.Base(name) == "wasm_exec.js" {
			programs[strings.SplitN(name, "/", 3)[2]] = data
		}
	}
	return assemble(programs)
}
