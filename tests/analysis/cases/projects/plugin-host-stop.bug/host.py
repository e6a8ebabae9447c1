class Host:
    def __init__(self):
        self._services = []

    def add(self, service):
        self._services.append(service)
        service.start()
        return service

    def close(self):
        for service in reversed(self._services):
            service.stop()
