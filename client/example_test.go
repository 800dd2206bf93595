package client_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/gridtrace/gridtrace/client"
	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service"
)

func Example() {
	address, stop := startServer()
	defer stop()

	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		log.Panic(err)
	}
	defer conn.Close()
	c, ctx := client.New(conn), context.Background()

	maze := &pb.SolveMazeRequest{Rows: []string{"S.E"}}
	answer, err := c.SolveMaze(ctx, maze)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(answer.GetSteps(), "steps")

	for message, err := range c.Trace(ctx, &pb.TraceRequest{Puzzle: &pb.TraceRequest_Maze{Maze: maze}}) {
		if err != nil {
			log.Panic(err)
		}
		for _, e := range message.GetEvents() {
			fmt.Println("column", e.GetCol(), "with", e.GetTimeLeft(), "left")
		}
	}

	_, err = c.SolveMaze(ctx, &pb.SolveMazeRequest{Rows: []string{"S?E"}})
	fmt.Println(client.ReasonOf(err) == client.ReasonInvalidInput)
	// Output:
	// 2 steps
	// column 1 with 6 left
	// column 2 with 5 left
	// column 3 with 4 left
	// true
}

// startServer stands in for "gridtrace serve".
func startServer() (address string, stop func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Panic(err)
	}
	server := grpc.NewServer()
	pb.RegisterSolverServiceServer(server, service.New(service.Options{}))
	go func() { _ = server.Serve(listener) }()
	return listener.Addr().String(), server.Stop
}
