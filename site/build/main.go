// Build writes the static site to dist/, in place of what was there.
package main

import (
	"log"
	"os"

	"whywait/site"
)

func main() {
	log.SetFlags(0)
	files, err := site.Build()
	if err != nil {
		log.Fatal(err)
	}
	if err := os.RemoveAll("dist"); err != nil {
		log.Fatal(err)
	}
	if err := files.Write("dist"); err != nil {
		log.Fatal(err)
	}
	log.Printf("Wrote %d files to dist/.", len(files))
}
