package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"whywait/site"
)

const howToGetASite = `To get a site, run ./build.sh in a clone of whywait. It writes dist/, and the same as
` + site.ArchiveName + `, which unpacks anywhere. Then: whywait serve --dir FOLDER`

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Build the site and serve it",
		Long:  "Build the site and serve it. Without --dir this needs Go, and a clone of whywait as the working directory.",
		Example: `  whywait serve
  whywait serve --addr 127.0.0.1:9000
  whywait serve --dir dist`,
		Args: needs(),
	}
	addr := cmd.Flags().String("addr", "127.0.0.1:8080", "the `address` to listen on; port 0 takes any free one")
	dir := cmd.Flags().String("dir", "", "serve the site that ./build.sh wrote to this `FOLDER`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		listener, err := net.Listen("tcp", *addr)
		if err != nil {
			return fmt.Errorf("%w: choose another address with --addr", err)
		}
		handler, err := siteIn(cmd, *dir)
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Serving on http://%s/ (Ctrl-C stops it)\n", listener.Addr())
		}
		if err != nil {
			return errors.Join(err, listener.Close())
		}
		server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
		return server.Serve(listener)
	}
	return cmd
}

// siteIn is the site in a folder or, without one, a site built here and now.
func siteIn(cmd *cobra.Command, dir string) (http.Handler, error) {
	if dir != "" {
		handler, err := site.Folder(dir)
		if err != nil {
			return nil, fmt.Errorf("%w\n%s", err, howToGetASite)
		}
		return handler, nil
	}
	if !site.CanBuild() {
		return nil, errors.New("building the site needs Go, and a clone of whywait as the working directory.\n" + howToGetASite)
	}
	cmd.PrintErrln("Building the site. The first time, this takes a minute or two.")
	return site.Build()
}
