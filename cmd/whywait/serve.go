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

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Build the site and serve it",
		Long:  "Build the site and serve it. This needs Go, and a clone of whywait as the working directory.",
		Example: `  whywait serve
  whywait serve --addr 127.0.0.1:9000`,
		Args: needs(),
	}
	addr := cmd.Flags().String("addr", "127.0.0.1:8080", "the `address` to listen on; port 0 takes any free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		listener, err := net.Listen("tcp", *addr)
		if err != nil {
			return fmt.Errorf("%w: choose another address with --addr", err)
		}
		cmd.PrintErrln("Building the site. The first time, this takes a minute or two.")
		files, err := site.Build()
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Serving on http://%s/ (Ctrl-C stops it)\n", listener.Addr())
		}
		if err != nil {
			return errors.Join(err, listener.Close())
		}
		server := &http.Server{Handler: files, ReadHeaderTimeout: 10 * time.Second}
		return server.Serve(listener)
	}
	return cmd
}
