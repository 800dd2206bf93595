apiVersion: v1
kind: Service
metadata:
  name: gridtrace
spec:
  # Headless: gRPC keeps its connections, so clients or a proxy must balance calls.
  clusterIP: None
  selector:
    app.kubernetes.io/name: gridtrace
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
      appProtocol: kubernetes.io/h2c
    - name: http # point an ingress for browsers here
      port: 8080
      targetPort: http
      appProtocol: http
    - name: metrics
      port: 9090
      targetPort: metrics
