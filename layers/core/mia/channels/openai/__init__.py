"""OpenAI's chat protocol, so that its SDKs and chat front ends can talk to Mia."""
