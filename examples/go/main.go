// This client solves a maze, reads an error's details, and streams a trace that
// it resumes after a break. With a server running:
//
//	go run ./examples/go [HOST:PORT]
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
)

func main() {
	address := "127.0.0.1:50051"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	if err := run(address); err != nil {
		log.Fatal(err)
	}
}

func run(address string) error {
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer conn.Close()
	client := pb.NewSolverServiceClient(conn)
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()

	maze := &pb.SolveMazeRequest{Rows: []string{"S..", "..#", "..E"}, Details: true}
	answer, err := client.SolveMaze(ctx, maze)
	if err != nil {
		return err
	}
	fmt.Printf("%d steps: %s\n", answer.GetSteps(), answer.GetMoves())

	_, err = client.SolveMaze(ctx, &pb.SolveMazeRequest{Rows: []string{"S?E"}})
	for _, detail := range status.Convert(err).Details() {
		switch d := detail.(type) {
		case *errdetails.ErrorInfo:
			fmt.Println("reason:", d.GetReason())
		case *errdetails.BadRequest:
			fmt.Println("field:", d.GetFieldViolations()[0].GetField())
		}
	}

	req := &pb.TraceRequest{Puzzle: &pb.TraceRequest_Maze{Maze: maze}, BatchSize: 3}
	for attempt := 0; ; attempt++ {
		err := follow(ctx, client, req, attempt == 0)
		if status.Code(err) != codes.Unavailable || attempt == 5 {
			return err
		}
		fmt.Println("resuming after", req.GetAfterSequence())
		time.Sleep(100 * time.Millisecond << attempt)
	}
}

// follow prints a trace, and keeps in req the last sequence that it has printed.
func follow(ctx context.Context, client pb.SolverServiceClient, req *pb.TraceRequest, breakEarly bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := client.Trace(ctx, req)
	if err != nil {
		return err
	}
	for {
		message, err := stream.Recv()
		if err != nil {
			return err
		}
		if summary := message.GetSummary(); summary != nil {
			fmt.Println(summary.GetTotalEvents(), "events in all")
			return nil
		}
		for _, e := range message.GetEvents() {
			fmt.Printf("event %d: row %d, column %d\n", e.GetSequence(), e.GetRow(), e.GetCol())
			req.AfterSequence = e.GetSequence()
		}
		if breakEarly {
			return status.Error(codes.Unavailable, "a break, staged for this example")
		}
	}
}
