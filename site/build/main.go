// Build writes the static site to dist/, in place of what was there, and to an archive. Its argument,
// if it has one, is a folder of scenarios to add.
package main

import (
	"log"
	"os"
	"strings"
	"time"

	"whywait/site"
)

func main() {
	log.SetFlags(0)
	files, err := site.BuildWith(ownScenarios(os.Args[1:]))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.RemoveAll("dist"); err != nil {
		log.Fatal(err)
	}
	if err := files.Write("dist"); err != nil {
		log.Fatal(err)
	}
	archive, err := files.Archive(time.Now())
	if err == nil {
		err = os.WriteFile(site.ArchiveName, archive, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Wrote %d files to dist/, and to %s.", len(files), site.ArchiveName)
}

func ownScenarios(args []string) []site.Scenario {
	if len(args) == 0 {
		return nil
	}
	if len(args) > 1 || strings.HasPrefix(args[0], "-") {
		log.Fatal("usage: ./build.sh [FOLDER of scenarios to add]")
	}
	own, others, err := site.ReadFolder(args[0])
	if err != nil {
		log.Fatal(err)
	}
	if len(others) > 0 {
		log.Printf("Left out, as they are not .yaml, .yml or .json files: %s.", strings.Join(others, ", "))
	}
	return own
}
