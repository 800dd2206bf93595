// This client solves a maze, reads an error's details, and streams a trace.
// Package client retries the calls and resumes the trace if it breaks. With a
// server running:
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
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/gridtrace/gridtrace/client"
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
	solver := client.New(conn)
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()

	maze := &pb.SolveMazeRequest{Rows: []string{"S..", "..#", "..E"}, Details: true}
	answer, err := solver.SolveMaze(ctx, maze)
	if err != nil {
		return err
	}
	fmt.Printf("%d steps: %s\n", answer.GetSteps(), answer.GetMoves())

	_, err = solver.SolveMaze(ctx, &pb.SolveMazeRequest{Rows: []string{"S?E"}})
	fmt.Println("reason:", client.ReasonOf(err))
	for _, detail := range status.Convert(err).Details() {
		if bad, ok := detail.(*errdetails.BadRequest); ok {
			fmt.Println("field:", bad.GetFieldViolations()[0].GetField())
		}
	}

	for message, err := range solver.Trace(ctx, &pb.TraceRequest{Puzzle: &pb.TraceRequest_Maze{Maze: maze}}) {
		if err != nil {
			return err
		}
		for _, e := range message.GetEvents() {
			fmt.Printf("event %d: row %d, column %d\n", e.GetSequence(), e.GetRow(), e.GetCol())
		}
		if summary := message.GetSummary(); summary != nil {
			fmt.Println(summary.GetTotalEvents(), "events in all")
		}
	}
	return nil
}
