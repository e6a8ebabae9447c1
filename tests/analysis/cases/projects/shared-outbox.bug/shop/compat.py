from asyncio import Queue as EventQueue
