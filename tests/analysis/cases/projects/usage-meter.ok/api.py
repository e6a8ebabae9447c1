class Api:
    def __init__(self, ledger):
        self.ledger = ledger

    async def handle(self, request):
        await self.ledger.charge(request["user"], request["units"])
