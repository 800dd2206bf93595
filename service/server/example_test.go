package server_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pb "github.com/gridtrace/gridtrace/gen/gridtrace/v1"
	"github.com/gridtrace/gridtrace/service/server"
)

// The service on a gRPC server of your own, beside your other services.
func ExampleRegister() {
	config := server.DefaultConfig()
	// Without this option, gRPC refuses requests of more than 4 MiB.
	own := grpc.NewServer(grpc.MaxRecvMsgSize(config.MaxRequestBytes))
	defer own.GracefulStop()
	ctx, endTraces := context.WithCancel(context.Background())
	defer endTraces() // first, or an open trace would hold up the stop
	if err := server.Register(ctx, own, config); err != nil {
		log.Panic(err)
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Panic(err)
	}
	go func() { _ = own.Serve(listener) }()
	printSteps(listener.Addr())
	// Output: 2 steps
}

// A whole server, with parts of your own program.
func ExampleNew() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Panic(err)
	}
	announce := func(ctx context.Context, req any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		fmt.Println(info.FullMethod)
		return next(ctx, req)
	}
	s, err := server.New(context.Background(), server.DefaultConfig(),
		server.WithListener(listener), server.WithUnaryInterceptors(announce), server.WithMetrics(prometheus.DefaultRegisterer))
	if err != nil {
		log.Panic(err)
	}
	defer s.Close()
	go func() { _ = s.Serve(context.Background()) }()
	printSteps(s.Addr())
	// Output:
	// /gridtrace.v1.SolverService/SolveMaze
	// 2 steps
}

func printSteps(address net.Addr) {
	conn, err := grpc.NewClient(address.String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		log.Panic(err)
	}
	defer conn.Close()
	res, err := pb.NewSolverServiceClient(conn).SolveMaze(context.Background(), &pb.SolveMazeRequest{Rows: []string{"S.E"}})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(res.GetSteps(), "steps")
}
