apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gridtrace
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: gridtrace
